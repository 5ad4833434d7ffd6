#pragma once

__device__ float springForce(float position);
