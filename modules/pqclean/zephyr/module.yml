name: pqclean
build:
  cmake: .
  kconfig: Kconfig
  depends:
    - cortexpq
