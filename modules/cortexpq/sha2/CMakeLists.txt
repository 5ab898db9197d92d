if(CONFIG_CORTEXPQ_SHA256)
  target_sources(cortexpq PRIVATE sha256.c sha256_compress.c)
endif()

if(CONFIG_CORTEXPQ_SHA512)
  target_sources(cortexpq PRIVATE sha512.c)
endif()
