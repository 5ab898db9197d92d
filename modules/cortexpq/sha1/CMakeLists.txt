if(CONFIG_CORTEXPQ_SHA1)
  target_sources(cortexpq PRIVATE sha1.c)
endif()
