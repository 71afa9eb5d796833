; Linked only if the game has no tune, whose twin64/tune.inc would define these.

        .import _game_draw
        .export port_draw, tune_power_on, tune_swap_low

port_draw = _game_draw

        .segment "CODE"
tune_power_on:
tune_swap_low:
        rts
