# shellcheck shell=bash
# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`. The program knows
# the candidates; a line ":files" among them asks for file names too.
_dimsat() {
  local typed=${COMP_WORDS[COMP_CWORD]} before=("${COMP_WORDS[@]:1:COMP_CWORD-1}") listed='' word
  COMPREPLY=()
  # Bash splits --format=json into three words.
  if [[ $typed == = ]]; then
    typed=
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == = ]]; then
    before=("${COMP_WORDS[@]:1:COMP_CWORD-2}")
  fi
  [[ $typed == *,* ]] && listed=${typed%,*},
  while IFS= read -r word; do
    if [[ $word == :files ]]; then
      [[ $typed == -* ]] && continue
      compopt -o filenames 2>/dev/null
      while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$typed")
    elif [[ $listed$word == "$typed"* && ($word != -* || $typed == -*) ]]; then
      COMPREPLY+=("$listed$word")
    fi
  done < <("${COMP_WORDS[0]/#\~/$HOME}" --complete "${before[@]}" 2>/dev/null)
}
complete -F _dimsat dimsat
