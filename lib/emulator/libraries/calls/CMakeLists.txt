# add_emulated_libraries compiles these sources, once for each vendor.
declare_part(lib/emulator/libraries/numbers)
