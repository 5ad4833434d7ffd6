add_part(USES lib/support PROGRAM hipshift-try-generated)
