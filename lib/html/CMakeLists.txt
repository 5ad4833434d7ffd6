add_part(USES lib/formats lib/support lib/toolchain
         LIBRARIES nlohmann_json::nlohmann_json pantor::inja)
add_data(pages frame.css frame.html)
