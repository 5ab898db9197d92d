# The Zephyr application. ports/ builds the same card without Zephyr.
cmake_minimum_required(VERSION 3.20.0)

include(app/workspace.cmake)
pakem_serve_qemu_link(4050)
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(pakem LANGUAGES C)

add_subdirectory(app)
