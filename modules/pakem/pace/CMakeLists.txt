if(CONFIG_PAKEM_PACE)
  target_sources(pakem PRIVATE pace.c)
endif()
