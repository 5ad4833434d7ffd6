add_part(USES lib/support verify/trace
         LIBRARIES ${CMAKE_DL_LIBS})
