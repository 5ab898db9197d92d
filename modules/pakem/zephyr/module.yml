name: pakem
build:
  cmake: .
  kconfig: Kconfig
  depends:
    - cortexpq
    - pqclean
