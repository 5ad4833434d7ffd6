# add_emulator compiles these sources, once for each vendor.
declare_part(lib/emulator lib/emulator/checks lib/emulator/device lib/emulator/memory lib/emulator/protocol lib/emulator/races lib/emulator/engine lib/support lib/types)
add_library(${part} INTERFACE)
target_link_libraries(${part} INTERFACE ${part_uses})
