add_part(USES lib/formats lib/source lib/support)
