#include "app/window/bindings.h"

#define KEY(name) SDL_SCANCODE_##name
#define PAD(name) (1U << SDL_CONTROLLER_BUTTON_##name)

const struct action_spec action_specs[ACTION_COUNT] = {
    {"up", "Up", {{KEY(UP)}, PAD(DPAD_UP)}, false},
    {"down", "Down", {{KEY(DOWN)}, PAD(DPAD_DOWN)}, false},
    {"left", "Left", {{KEY(LEFT)}, PAD(DPAD_LEFT)}, false},
    {"right", "Right", {{KEY(RIGHT)}, PAD(DPAD_RIGHT)}, false},
    {"fire",
     "Fire",
     {{KEY(RCTRL), KEY(SPACE), KEY(RETURN)}, PAD(A) | PAD(B) | PAD(X) | PAD(Y)},
     false},
    {"up2", "Player 2 up", {{KEY(KP_8), KEY(W)}, 0}, false},
    {"down2", "Player 2 down", {{KEY(KP_2), KEY(S)}, 0}, false},
    {"left2", "Player 2 left", {{KEY(KP_4), KEY(A)}, 0}, false},
    {"right2", "Player 2 right", {{KEY(KP_6), KEY(D)}, 0}, false},
    {"fire2", "Player 2 fire", {{KEY(KP_0), KEY(Z), KEY(X)}, 0}, false},
    {"swap", "Swap joysticks", {{KEY(J)}, 0}, false},
    {"keyboard", "Keys the game gets", {{KEY(SCROLLLOCK), KEY(Y)}, 0}, false},
    {"pause", "Pause", {{KEY(F2), KEY(P), KEY(PAUSE)}, PAD(START)}, false},
    {"step_back", "One frame back", {{KEY(F3), KEY(COMMA)}, 0}, true},
    {"step", "One frame on", {{KEY(F4), KEY(PERIOD)}, 0}, true},
    {"step_idle", "One with no input", {{KEY(N)}, 0}, true},
    {"rewind", "Rewind", {{KEY(F5), KEY(BACKSPACE)}, PAD(LEFTSHOULDER)}, false},
    {"fast_forward", "Fast forward", {{KEY(F6), KEY(TAB)}, PAD(RIGHTSHOULDER)}, false},
    {"slow", "Slow motion", {{KEY(L)}, 0}, false},
    {"go_to", "Go to a frame", {{KEY(G)}, 0}, false},
    {"reset", "Reset", {{KEY(R)}, 0}, false},
    {"save_script", "Save the script", {{KEY(K)}, 0}, false},
    {"screenshot", "Save the picture", {{KEY(F12)}, 0}, false},
    {"clip", "Start, end a clip", {{KEY(C)}, 0}, false},
    {"inspector", "Inspector", {{KEY(F7), KEY(I)}, 0}, false},
    {"last_page", "Its page before", {{KEY(LEFTBRACKET)}, 0}, false},
    {"next_page", "Its next page", {{KEY(RIGHTBRACKET)}, 0}, false},
    {"hex", "Hex", {{KEY(E)}, 0}, false},
    {"blend", "Blend, as a TV", {{KEY(F8), KEY(B)}, 0}, false},
    {"fill", "Fill the window", {{KEY(U)}, 0}, false},
    {"full_screen", "Full screen", {{KEY(F11), KEY(F)}, 0}, false},
    {"mute", "Mute", {{KEY(F9), KEY(M)}, 0}, false},
    {"quieter", "Quieter", {{KEY(MINUS)}, 0}, true},
    {"louder", "Louder", {{KEY(EQUALS)}, 0}, true},
    {"launcher", "Other games", {{KEY(O)}, PAD(BACK)}, false},
    {"help", "This page", {{KEY(F1), KEY(H)}, 0}, false},
    {"quit", "Quit", {{KEY(F10)}, 0}, false}};

void bindings_set_key(struct binding *bindings, enum action action, size_t place, SDL_Scancode key)
{
    for (struct binding *binding = bindings; binding < bindings + ACTION_COUNT; ++binding) {
        for (size_t at = 0; at < KEYS_PER_ACTION; ++at) {
            binding->keys[at] = binding->keys[at] != key ? binding->keys[at] : KEY(UNKNOWN);
        }
    }
    bindings[action].keys[place] = key;
}

void bindings_set_buttons(struct binding *bindings, enum action action, uint32_t buttons)
{
    for (struct binding *binding = bindings; binding < bindings + ACTION_COUNT; ++binding) {
        binding->buttons &= ~buttons;
    }
    bindings[action_on_pad(action)].buttons = buttons;
}

bool key_types(SDL_Scancode key)
{
    return (key >= KEY(A) && key <= KEY(SLASH) && key != KEY(ESCAPE)) ||
           key == KEY(NONUSBACKSLASH) || key == KEY(KP_ENTER);
}

const char *key_label(SDL_Scancode key)
{
    const char *const label = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    return *label != '\0' && (uint8_t)*label < 0x80 ? label : SDL_GetScancodeName(key);
}
