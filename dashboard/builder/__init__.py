"""Building a hand by taps: what to ask next, and the notation that each answer writes. No Streamlit here.

building.py is the place to start reading; panels/hand_builder.py draws it.
"""
