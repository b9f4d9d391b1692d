import beaupy
from question import OPTIONS, QUESTION

# It has no place for a description but the option's name.
beaupy.select([f"{label} - {about}" for label, about in OPTIONS.items()], title=QUESTION)
