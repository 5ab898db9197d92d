if(NOT CONFIG_PAKEM)
  return()
endif()

if(COMMAND zephyr_library_named)
  zephyr_library_named(pakem)
  zephyr_include_directories(include)
  if(CONFIG_MBEDTLS)
    zephyr_library_link_libraries(mbedTLS)
  endif()
else()
  add_library(pakem STATIC)
  target_include_directories(pakem PUBLIC include)
  target_link_libraries(pakem PUBLIC cortexpq
    $<$<BOOL:${CONFIG_PAKEM_MLKEM_FROM_PQCLEAN}>:pqclean>
    $<$<BOOL:${CONFIG_PAKEM_CLASSICAL_FROM_PSA}>:mbedTLS>)
endif()

set(sources apdu card commands cpace crc documents exchange files flash fresh_key handshake kdf
    key_exchange link message passwords pieces pin run secure_messaging select specimen status store
    suites tlv)
foreach(optional ISSUING METRICS)
  if(CONFIG_PAKEM_${optional})
    string(TOLOWER ${optional} name)
    list(APPEND sources ${name})
  endif()
endforeach()
if(CONFIG_PAKEM_CLASSICAL_FROM_PSA)
  list(APPEND sources crypto_psa)
else()
  list(APPEND sources crypto_cortexpq)
endif()
list(TRANSFORM sources REPLACE "(.+)" "src/\\1.c")
target_sources(pakem PRIVATE ${sources})

foreach(part KEM CURVE KDF CIPHER)
  if(NOT CONFIG_PAKEM_HAS_${part})
    message(FATAL_ERROR "The card offers no suite: turn on one of CONFIG_PAKEM_${part}_*.")
  endif()
endforeach()
if(CONFIG_PAKEM_KEM_NEEDS_SHAKE AND NOT (CONFIG_PAKEM_KDF_SHAKE128 OR CONFIG_PAKEM_KDF_SHAKE256))
  message(FATAL_ERROR "HKDF cannot mask a FrodoKEM key: turn on one of CONFIG_PAKEM_KDF_SHAKE*.")
endif()
if(CONFIG_CORTEXPQ_RAM_KB AND CONFIG_CORTEXPQ_RAM_KB LESS CONFIG_PAKEM_KEM_RAM_KB)
  message(FATAL_ERROR
    "The largest KEM chosen needs ${CONFIG_PAKEM_KEM_RAM_KB} KB of RAM with its messages, and this "
    "board has ${CONFIG_CORTEXPQ_RAM_KB} KB. Choose a smaller KEM or a larger board.")
endif()

string(REGEX MATCHALL "[0-9A-Fa-f]+" ids "${CONFIG_PAKEM_SUITE_IDS}")
if(ids)
  list(TRANSFORM ids PREPEND 0x)
  list(JOIN ids "," ids)
  target_compile_definitions(pakem PRIVATE PAKEM_SUITE_IDS=${ids})
endif()

# Each optional feature's folder adds its own sources.
file(GLOB features CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/CMakeLists.txt)
foreach(feature IN LISTS features)
  get_filename_component(folder ${feature} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
