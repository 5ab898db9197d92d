include(${CMAKE_CURRENT_LIST_DIR}/require_entropy.cmake)

target_sources(app PRIVATE link.c main.c random.c watchdog.c)
target_sources_ifdef(CONFIG_PAKEM_APP_STACK_PEAK app PRIVATE stack_peak.c)
if(CONFIG_PAKEM_APP_STORAGE_IN_RAM)
  target_sources(app PRIVATE storage_ram.c)
else()
  target_sources(app PRIVATE storage_flash.c)
endif()

# <pakem/card.h> then includes <psa/crypto.h>.
if(CONFIG_MBEDTLS)
  target_link_libraries(app PRIVATE mbedTLS)
endif()
