if(CONFIG_CORTEXPQ_KECCAK)
  target_sources(cortexpq PRIVATE sponge.c f1600.c)
endif()
