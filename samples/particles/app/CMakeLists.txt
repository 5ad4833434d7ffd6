add_executable(particles main.cpp)
target_link_libraries(particles PRIVATE physics CUDA::cudart)
set_target_properties(particles PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON)
