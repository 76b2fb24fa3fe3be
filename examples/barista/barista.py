import asyncio
import sys

from deskhand import Specialist, Team


def check_energy(hours_slept: float) -> str:
    """Measure the customer's energy level."""
    level = min(100, round(hours_slept / 8 * 100))
    return f"The energy level is {level}%, which is {'low' if level < 75 else 'high'}."


barista = Specialist(
    description="Advises tea or coffee.",
    instructions="Check the energy level first. If it is low, advise coffee. If it is high, advise tea.",
    functions=[check_energy],
    read_only=["check_energy"],  # It changes nothing, so it never waits for approval.
)

if __name__ == "__main__":
    question = " ".join(sys.argv[1:]) or "I slept 4 hours. Tea or coffee?"
    print(asyncio.run(Team(specialists={"barista": barista}).ask(question)).answer)
