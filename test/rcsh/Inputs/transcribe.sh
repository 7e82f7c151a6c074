# Runs each line of standard input, and shows it with its output and any false status.
RCSH=$1
PATH=${RCSH%/*}:$PATH
while read -r command; do
  echo "\$ $command"
  (eval "$command" || echo "[$?]") </dev/null 2>&1 | cat -vT
done
