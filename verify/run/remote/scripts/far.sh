# shellcheck shell=bash
# The far end of a connection. Arguments: FOLDER BYTES PATIENCE QUEUE_SECONDS [SBATCH OPTION...]
# Standard input brings an archive of BYTES bytes and then signs of life. The archive's job.sh is run, here or
# through sbatch, and its records/ go back on standard output. However this script ends, the job and the files go.
parent=$1 bytes=$2 patience=$3 queue_seconds=$4
shift 4
folder='' worker='' job='' cluster=()

fail() {
  echo "hipshift: $*" >&2
  exit 3
}

# With --clusters, squeue may put the cluster's name on a line of its own.
ask_queue() {
  local answer status=0
  answer=$(squeue "${cluster[@]}" --noheader --jobs="$job" "$@" 2>&1) || status=$?
  sed '/^CLUSTER: /d' <<<"$answer"
  return "$status"
}

clean_up() {
  local waiting
  trap '' HUP INT PIPE TERM
  if [[ -n $worker ]]; then
    kill "$worker"
    wait "$worker"
  fi
  if [[ -n $job ]]; then
    scancel "${cluster[@]}" "$job"
    for _ in {1..120}; do
      if ! waiting=$(ask_queue) || [[ -z $waiting ]]; then break; fi
      sleep 0.5
    done
  fi
  cd / && rm -rf -- "$folder"
} >/dev/null 2>&1

# Waits for up to $1 seconds, and ends the script if the near side has gone or has been silent for too long.
listen() {
  if read -r -t "$1" _; then
    heard=$SECONDS
  elif (($? <= 128 || SECONDS - heard > patience)); then
    fail 'the connection was lost'
  fi
}

run_here() {
  bash job.sh </dev/null >log 2>&1 &
  worker=$!
  while kill -0 "$worker" 2>/dev/null; do listen 0.2; done
  worker=''
}

run_with_slurm() {
  local submitted=$SECONDS next_look=0 status shown='' id
  job=$("$@" --parsable --no-requeue --job-name=hipshift --output=/dev/null job.sh </dev/null) ||
    fail 'sbatch did not take the job'
  # A job on another cluster comes as ID;CLUSTER, and here that ID is no job, or somebody else's.
  [[ $job != *\;* ]] || cluster=(--clusters="${job#*;}")
  job=${job%%;*} id=$job
  while :; do
    listen 0.5
    ((SECONDS >= next_look)) || continue
    # The controller is shared, so a long job asks less and less often.
    next_look=$((SECONDS + (SECONDS - submitted < 300 ? (SECONDS - submitted) / 10 : 30)))
    if ! status=$(ask_queue --states=all --format='%T %r'); then
      # The controller forgets a job some minutes after its end. Other failures pass.
      [[ $status == *'Invalid job id'* ]] && break
      continue
    fi
    case ${status%% *} in
    COMPLETED | FAILED | '') break ;;
    CANCELLED) fail "Slurm job $id was cancelled" ;;
    BOOT_FAIL | DEADLINE | NODE_FAIL | OUT_OF_MEMORY | PREEMPTED | TIMEOUT) fail "Slurm job $id ended as ${status%% *}" ;;
    PENDING) ((SECONDS - submitted <= queue_seconds)) || fail "Slurm job $id did not start in $queue_seconds s (${status#* })" ;;
    esac
    [[ $status == "$shown" || $status == COMPLETING* ]] || echo "hipshift: Slurm job $id: ${status% None}" >&2
    shown=$status
  done
  job=''
}

trap clean_up EXIT
trap 'exit 3' HUP INT PIPE TERM
# A job's node must see the folder, and the home folder is the one that clusters share.
if (($#)); then : "${parent:=~/.cache/hipshift}"; else : "${parent:=${TMPDIR:-/tmp}}"; fi
[[ $parent != \~/* ]] || parent=$HOME/${parent#*/}
[[ $parent == /* ]] || parent=$HOME/$parent
{ mkdir -p "$parent" && folder=$(mktemp -d -p "$parent" hipshift-XXXXXX) && cd "$folder"; } ||
  fail "cannot make a folder in $parent"
head -c "$bytes" | tar --no-same-owner -xmf - || fail "cannot unpack the programs in $parent"
heard=$SECONDS
if (($#)); then run_with_slurm "$@"; else run_here; fi
if [[ -z $(ls records) ]]; then
  [[ -e log ]] || fail "the job left no trace in $parent; its node must share that folder"
  fail "the runner left no record: $(tail -n 3 log | tr '\n' ' ')"
fi
printf '\nhipshift: records follow\n'
tar -cf - -C records .
