add_part(USES lib/support lib/types verify/record)
