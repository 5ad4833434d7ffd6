add_part(USES lib/support lib/types verify/compare verify/compare/data verify/compare/speed
              verify/compare/text)
