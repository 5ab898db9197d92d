if(CONFIG_CORTEXPQ_FIELD25519)
  target_sources(cortexpq PRIVATE field.c field_portable.c)
endif()

if(CONFIG_CORTEXPQ_ELLIGATOR25519)
  target_sources(cortexpq PRIVATE elligator.c)
endif()

if(CONFIG_CORTEXPQ_X25519)
  target_sources(cortexpq PRIVATE x25519.c ladder.c ladder_step_portable.c)
endif()
