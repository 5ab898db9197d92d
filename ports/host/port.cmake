# Fixed addresses let the probe's caller take them from the symbol table.
add_compile_options(-fno-pie -fstack-protector-strong -fstack-clash-protection -gdwarf-4)
add_link_options(-no-pie)
if(CONFIG_PORT_SANITIZERS)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

set(CARD_PORT_SOURCES host/link.c)

function(add_image name stack_bytes)
  add_executable(${name} EXCLUDE_FROM_ALL host/posix.c host/meter.c ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .elf)
endfunction()
