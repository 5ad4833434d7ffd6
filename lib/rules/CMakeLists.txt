add_part(USES lib/cache lib/formats lib/source lib/support)
