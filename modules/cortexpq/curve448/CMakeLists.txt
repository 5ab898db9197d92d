if(CONFIG_CORTEXPQ_FIELD448)
  target_sources(cortexpq PRIVATE field448.c words448.c)
  if(CONFIG_CORTEXPQ_ASM_M4)
    target_sources(cortexpq PRIVATE field448_m4.S)
  else()
    target_sources(cortexpq PRIVATE field448_portable.c)
  endif()
endif()

if(CONFIG_CORTEXPQ_LADDER448)
  target_sources(cortexpq PRIVATE ladder448.c)
endif()

if(CONFIG_CORTEXPQ_X448)
  target_sources(cortexpq PRIVATE x448.c)
endif()

if(CONFIG_CORTEXPQ_ELLIGATOR448)
  target_sources(cortexpq PRIVATE elligator448.c)
endif()

if(CONFIG_CORTEXPQ_ED448)
  target_sources(cortexpq PRIVATE ed448_common.c ed448_sign.c ed448_verify.c)
endif()
