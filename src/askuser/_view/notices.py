"""What the panel says about the last key, by name. A notice stays until the next key."""

NOTICES = {
    "leave_warning": "What you typed will not be sent. Press {keys} again to leave.",
    "typed_ahead": "Those keys were kept for the prompt.",
    "paste_kept": "That paste was kept for the prompt.",
    "not_taken": "That was not taken as your answer. Press ↑, and enter it again.",
    "paste_not_taken": "That paste was not taken. Open the row for your own answer, and paste it again.",
    "line_held": "Your line is kept for the prompt. Press ↑ or ↓ to answer here.",
    "key_held": "That key was held down, so it sent nothing. Press it again.",
    "not_seen": "That key came before this screen was drawn. Press it again.",
    "click_again": "Click it again to take it.",
    "not_for_secrets": "A secret can only be typed or pasted as text.",
    "no_editor": "Set VISUAL or EDITOR to use an editor.",
    "editor_failed": "The editor failed, so the text is as it was.",
    "no_image": "There is no image on the clipboard.",
    "no_clipboard": "No clipboard program was found.",
    "image_too_large": "That image is too large to send.",
    "image_format": "Only PNG, JPEG, GIF and WebP images can be sent.",
    "images_off": "Images cannot be sent here.",
    "restored": "Your earlier answers are back. Nothing is sent until you send it.",
}
