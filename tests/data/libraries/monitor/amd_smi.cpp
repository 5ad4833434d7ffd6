// A stand-in for AMD SMI, with a GPU that has no sensor at its edge and no average of its power.
#include <amd_smi/amdsmi.h>

amdsmi_status_t amdsmi_init(uint64_t) { return AMDSMI_STATUS_SUCCESS; }

amdsmi_status_t amdsmi_get_processor_handle_from_bdf(amdsmi_bdf_t place, amdsmi_processor_handle *gpu) {
  *gpu = reinterpret_cast<amdsmi_processor_handle>(place.bus_number);
  return AMDSMI_STATUS_SUCCESS;
}

amdsmi_status_t amdsmi_get_clock_info(amdsmi_processor_handle, amdsmi_clk_type_t type, amdsmi_clk_info_t *clock) {
  clock->clk = 500;
  clock->max_clk = type == AMDSMI_CLK_TYPE_GFX ? 2100 : 1300;
  return AMDSMI_STATUS_SUCCESS;
}

amdsmi_status_t amdsmi_get_power_info(amdsmi_processor_handle gpu, amdsmi_power_info_t *power) {
  power->current_socket_power = 300 + reinterpret_cast<uint64_t>(gpu);
  power->average_socket_power = 0xFFFF;
  return AMDSMI_STATUS_SUCCESS;
}

amdsmi_status_t amdsmi_get_temp_metric(amdsmi_processor_handle, amdsmi_temperature_type_t sensor,
                                       amdsmi_temperature_metric_t, int64_t *degrees) {
  *degrees = 61;
  return sensor == AMDSMI_TEMPERATURE_TYPE_EDGE ? AMDSMI_STATUS_NOT_SUPPORTED : AMDSMI_STATUS_SUCCESS;
}
