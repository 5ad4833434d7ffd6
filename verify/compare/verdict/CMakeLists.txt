add_part(USES lib/support verify/compare verify/compare/data verify/compare/speed verify/compare/text)
