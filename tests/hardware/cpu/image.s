; Where sim65 would end the program. It stays at $FFFC if main returned 0, and else at $FFFA.

        .segment "EXIT"
        tax
        bne *
        beq *
