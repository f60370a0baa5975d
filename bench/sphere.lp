% The largest 1-sphere, for clingo. The class comes as point/1, target/1, hypothesis/1 and
% refutes(Concept, Point, Label).
{ sample(X,0); sample(X,1) } 1 :- point(X).
:- hypothesis(C), not sample(X,B) : refutes(C,X,B).
once(C) :- target(C), #count { X : sample(X,B), refutes(C,X,B) } <= 1.
:- sample(X,B), not once(C) : target(C), refutes(C,X,B).
#maximize { 1,X : sample(X,_) }.
#show sample/2.
