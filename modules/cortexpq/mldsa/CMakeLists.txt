if(CONFIG_CORTEXPQ_MLDSA)
  target_sources(cortexpq PRIVATE ntt.c verify.c)
endif()
