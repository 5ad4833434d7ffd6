# shellcheck shell=bash
# This machine's end of a connection. Usage: near.sh REQUEST FOLDER COMMAND...
# Starts the command, which leads to far.sh, sends it the request, and unpacks its answer in the folder.
set -o pipefail
request=$1 folder=$2
shift 2

# After the request comes a line a second for as long as hipshift lives. Without them the far side gives up.
exec 3< <(
  exec 2>/dev/null
  cat -- "$request" && while kill -0 "$PPID" && echo; do sleep 1; done
)

# A login script may print something before the answer.
unpack() {
  while IFS= read -r line; do
    [[ $line != 'hipshift: records follow' ]] || {
      cd -- "$folder" && exec tar --no-same-owner -xmf -
    }
  done
}

"$@" <&3 | unpack
