add_part(USES lib/rewrite/semantic lib/buildfile lib/frontend lib/project lib/ptx lib/rewrite lib/rewrite/passes lib/rules
              lib/source lib/support lib/toolchain lib/types)
