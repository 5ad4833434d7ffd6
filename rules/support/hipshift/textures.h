/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's arrays, textures and surfaces on every AMD GPU, also on those with no image hardware (MI300).
 *
 * On AMD an array is pitched device memory, and an object is the address of its description in device memory.
 * Neither can be given to ROCm's own functions. On NVIDIA every name here is CUDA's.
 */
#ifndef HIPSHIFT_TEXTURES_H
#define HIPSHIFT_TEXTURES_H

#include "array_copies.h"
#include "surface_functions.h"
#include "texture_functions.h"

#endif
