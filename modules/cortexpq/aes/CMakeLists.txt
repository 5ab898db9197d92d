if(CONFIG_CORTEXPQ_AES)
  target_sources(cortexpq PRIVATE aes.c)
endif()
