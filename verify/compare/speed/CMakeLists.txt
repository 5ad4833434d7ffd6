add_part(USES lib/support verify/compare verify/compare/text verify/record
         LIBRARIES boost)
