# The application itself, with its own prj.conf and boards/, for the terminal to open.
cmake_minimum_required(VERSION 3.20.0)

include(../../app/workspace.cmake)
set(APPLICATION_CONFIG_DIR ${PAKEM_ROOT})
set(KCONFIG_ROOT ${PAKEM_ROOT}/Kconfig)
if(BOARD MATCHES "^nucleo_l4r5zi")
  set(EXTRA_DTC_OVERLAY_FILE ${CMAKE_CURRENT_LIST_DIR}/nucleo_l4r5zi_console.overlay)
endif()

# Twister runs several QEMUs at once, so each build folder gets a port of its own.
string(MD5 digest ${CMAKE_BINARY_DIR})
string(SUBSTRING ${digest} 0 6 digest)
math(EXPR port "20000 + 0x${digest} % 12000")
pakem_serve_qemu_link(${port})
file(WRITE ${CMAKE_BINARY_DIR}/qemu-link.url socket://127.0.0.1:${PAKEM_QEMU_PORT})

find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(pakem_card LANGUAGES C)

add_subdirectory(${PAKEM_ROOT}/app pakem_app)
