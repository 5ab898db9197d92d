foreach(level 44 65)
  if(CONFIG_PQCLEAN_MLDSA${level})
    file(GLOB upstream ${PQCLEAN_SOURCE_DIR}/crypto_sign/ml-dsa-${level}/clean/*.c)
    set_source_files_properties(${upstream} PROPERTIES
      COMPILE_OPTIONS "-w;-include;${CMAKE_CURRENT_LIST_DIR}/shake128_incremental.h")
    target_sources(pqclean PRIVATE ${upstream})
  endif()
endforeach()
