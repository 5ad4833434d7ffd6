add_part(USES lib/support verify/record verify/run/runner)
add_data(remote scripts/far.sh scripts/near.sh)
