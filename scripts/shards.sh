# shellcheck shell=bash
# What shards-parallel and shards-slurm share. Both are called as
#   SCRIPT FOLDER K COMMAND...
# FOLDER/I.json exists only once shard I has finished, so the files are all the state there is.
shopt -s nullglob

# Sets `folder`, `count`, `command` and `missing`.
read_arguments() {
  if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 FOLDER K dimsat compute|hunt ARGUMENTS..." >&2
    exit 2
  fi
  folder=$1 count=$2 command=("${@:3}") missing=()
  mkdir -p -- "$folder"
  claim_folder
  local shard
  for ((shard = 1; shard <= count; shard++)); do
    [[ -e $folder/$shard.json ]] || missing+=("$shard")
  done
}

# A folder belongs to one question, or a new question would be given the old answer. The options
# that cannot change an answer may differ between attempts.
claim_folder() {
  local question=$count word skip=''
  for word in "${command[@]:1}"; do
    case $skip$word in
    --time | --threads) skip=skip ;;
    skip* | --time=* | --threads=* | --quiet) skip='' ;;
    *)
      question+=$(printf ' %q' "$word")
      if [[ -f $word ]]; then question+=" (checksum $(cksum <"$word"))"; fi
      ;;
    esac
  done
  local earlier=("$folder"/*.json "$folder"/*.partial)
  if ((${#earlier[@]})) && [[ $(cat "$folder/question" 2>/dev/null) != "$question" ]]; then
    echo "$0: $folder holds the files of another run; name a new folder" >&2
    exit 2
  fi
  printf '%s\n' "$question" >"$folder/question"
}

# run_shard FOLDER K I COMMAND...
run_shard() {
  local result=$1/$3
  [[ -e $result.json ]] && return
  "${@:4}" --shard "$3/$2" -o "$result.partial" && mv -- "$result.partial" "$result.json"
}

# A shard that ran out of time leaves I.partial, whose bounds still count.
merge_shards() {
  local results=("$folder"/*.json "$folder"/*.partial)
  if ((!${#results[@]})); then
    echo "$0: no shard left a result" >&2
    exit 2
  fi
  "${command[0]}" merge -- "${results[@]}"
}
