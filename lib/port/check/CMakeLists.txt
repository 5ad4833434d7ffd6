add_part(USES lib/frontend lib/port lib/port/output lib/project lib/source lib/support lib/toolchain)
