"""The specimen card on a Cortex-M3: a handshake, its data, a message and a wrong PIN."""

from tooling.demo import Stage


def run(stage: Stage) -> None:
    stage.say("Building the card and booting it on QEMU's lm3s6965evb (Cortex-M3, 64 KB of RAM)")
    card = stage.start_card("m3")

    stage.say("The PIN opens a post-quantum channel, and the passport is read through it")
    stage.pakem("read", "--port", card.url, "--pin", "123456")

    stage.say("A message goes there and back, encrypted")
    stage.pakem("chat", "--port", card.url, "--pin", "123456", "Hello, card")
    for line in card.console:
        print(f"(the card's console) {line}")

    stage.say("A wrong PIN is refused, and costs a try")
    stage.pakem("read", "--port", card.url, "--pin", "654321", fails=True)
