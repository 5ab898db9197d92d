name: cortexpq
build:
  cmake: .
  kconfig: Kconfig
