| The boot block and the scroller of the disks that scrollrender writes. `make player` assembles it.
|
| It runs XLimited or XYLimited over a block map, step for step as scrollers/xlimited.py and
| scrollers/xylimited.py do. At position x, y the screen shows the map from x + 16, y + 16.
|
| Throughout:  a3 the row table    d4 x                  d6 the last sideways direction: -1, 0, 1
|              a4 the shown table  d5 y                  d7 a block's BLTSIZE
|              a5 the game         a6 the custom chips

        .equ    COLUMNS, 22             | Of the bitmap: the view, a guard and a fill column.
        .equ    RING_ROWS, 18
        .equ    LINE_BYTES, 2*COLUMNS
        .equ    FIRST_LINE, 0x29
        .equ    END_LINE, FIRST_LINE+256
        .equ    JOYSTICK_SPEED, 2       | Twice as much while fire is held.

        .equ    CUSTOM, 0xdff000
        .equ    DMACONR, 0x002
        .equ    VPOSR, 0x004
        .equ    JOY1DAT, 0x00c
        .equ    SERDATR, 0x018
        .equ    INTREQR, 0x01e
        .equ    SERDAT, 0x030
        .equ    SERPER, 0x032
        .equ    BLTCON0, 0x040
        .equ    BLTAFWM, 0x044
        .equ    BLTAPT, 0x050           | BLTDPT follows it.
        .equ    BLTSIZE, 0x058
        .equ    BLTAMOD, 0x064          | BLTDMOD follows it.
        .equ    COP1LC, 0x080
        .equ    COPJMP1, 0x088
        .equ    DIWSTRT, 0x08e          | DIWSTOP follows it.
        .equ    DDFSTRT, 0x092          | DDFSTOP follows it.
        .equ    DMACON, 0x096
        .equ    INTENA, 0x09a
        .equ    INTREQ, 0x09c
        .equ    BPL1PT, 0x0e0
        .equ    BPLCON0, 0x100
        .equ    BPLCON1, 0x102
        .equ    BPLCON2, 0x104
        .equ    BPLCON3, 0x106
        .equ    BPL1MOD, 0x108
        .equ    BPL2MOD, 0x10a
        .equ    BPLCON4, 0x10c
        .equ    SPR0CTL, 0x142
        .equ    COLOR00, 0x180
        .equ    FMODE, 0x1fc
        .equ    NO_OP, 0x1fe
        .equ    VERTB, 5                | The bits of INTREQ.
        .equ    RBF, 11
        .equ    CIAA_PRA, 0xbfe001
        .equ    CIAA_TOD, 0xbfe801      | The low byte of a count of frames.

| A record's fields, one after the other. game.py lays out the same records.
        .macro  fields size, names:vararg
        .irp    name, \names
        .equ    \name, offset
        .set    offset, offset+\size
        .endr
        .endm

        .set    offset, 0               | The game.
        fields  2, POINTER_COUNT, DEPTH, SCROLLS_DOWN, LEAST_X, LEAST_Y, MOST_X, MOST_Y
        fields  2, COLOUR_COUNT, SKY_COUNT, ANIMATION_COUNT, CYCLE_COUNT
        fields  4, ROWS, SHOWN, PATH, PATH_END, TINTS, SKY_LINES, COLOUR_ORDER, ANIMATIONS, CYCLES
        fields  4, BACK_LIST, FRONT_LIST, BITMAP

        .set    offset, 0               | For each row of the map. Sixteen bytes, as it has lines.
        fields  4, ROW_MAP, ROW_BITMAP, ROW_HELD

        .set    offset, 0               | Map entries that change together. Offsets are from a5.
        fields  2, ANIMATION_WAIT, ANIMATION_LENGTH
        fields  4, ANIMATION_NEXT, ANIMATION_FIRST, ANIMATION_END, ANIMATION_ENTRIES
        fields  0, ANIMATION_BYTES

        .set    offset, 0               | A range of colours that cycles.
        fields  2, CYCLE_HEAD, CYCLE_TAIL
        fields  4, CYCLE_RATE, CYCLE_DUE
        fields  0, CYCLE_BYTES
        .equ    CYCLE_STEP, 40960       | Of CYCLE_RATE's sum.

        .equ    IS_CUT, 15              | The bits of a path frame's third word, above its tint.
        .equ    IS_HELD, 14

        .set    offset, -32             | The variables, which lie before the game.
        fields  2, GOAL_X, GOAL_Y, TINT, SAVED_WORD, LAST_WORD, ROW_BYTES, IS_STALE, SEEN_X, SEEN_Y
        fields  2, FRAMES_DUE
        fields  4, SAVED_AT

        .macro  wait_for_blitter
9:      btst    #6,DMACONR(a6)
        bne.s   9b
        .endm

| ---- The boot block. The system calls it with exec in a6, and trackdisk's request in a1.

        .ascii  "DOS\0"
        .long   0, 880                  | The checksum, and the root block.
        bra.s   boot
        .org    16
load_bytes:                             | floppy.py fills these two in.
        .long   0
chip_bytes:
        .long   0

boot:   move.l  a1,a5
        move.l  chip_bytes(pc),d0
        move.l  #0x10002,d1             | MEMF_CHIP, MEMF_CLEAR
        jsr     -198(a6)                | AllocMem
        move.w  #0xf00,d7               | A red screen: no memory.
        tst.l   d0
        beq.s   fail
        move.l  d0,a4
        move.l  a5,a1
        move.w  #2,28(a1)               | CMD_READ
        move.l  load_bytes(pc),36(a1)
        move.l  a4,40(a1)
        move.l  #1024,44(a1)
        jsr     -456(a6)                | DoIO
        move.w  #0xff0,d7               | A yellow one: the disk cannot be read.
        tst.b   d0
        bne.s   fail
        move.l  a5,a1
        move.w  #9,28(a1)               | TD_MOTOR, off
        clr.l   36(a1)
        jsr     -456(a6)
        jmp     (a4)

fail:   move.w  #0x7fff,CUSTOM+INTENA
        move.w  #0x7fff,CUSTOM+DMACON
1:      move.w  d7,CUSTOM+COLOR00
        bra.s   1b

| ---- The player, which runs wherever it was loaded, and never returns.

        .org    1024
        lea     CUSTOM,a6
        tst.w   DMACONR(a6)             | The first Agnus is slow to say that it is busy.
        wait_for_blitter
        move.w  #0x7fff,INTENA(a6)
        move.w  #0x7fff,DMACON(a6)
        lea     game(pc),a5
        lea     ROWS(a5),a0             | All pointers lie together, as offsets from the game.
        move.l  a5,d1
        move.w  POINTER_COUNT(a5),d0
        bra.s   2f
1:      add.l   d1,(a0)+
2:      dbra    d0,1b
        move.l  ROWS(a5),a3
        move.l  SHOWN(a5),a4

        move.w  DEPTH(a5),d7
        moveq   #LINE_BYTES,d0
        mulu    d7,d0
        move.w  d0,ROW_BYTES(a5)
        move.w  d0,d1
        lsl.w   #4,d1
        sub.w   #LINE_BYTES,d1
        move.w  d1,LAST_WORD(a5)        | From a block's first word.
        sub.w   #42,d0                  | A line fetches 21 words.
        move.w  d0,BPL1MOD(a6)
        move.w  d0,BPL2MOD(a6)
        mulu    #16*64,d7
        addq.w  #1,d7
        move.l  #0x298129c1,DIWSTRT(a6)
        move.l  #0x003000d0,DDFSTRT(a6)
        move.w  #0,BPLCON2(a6)
        move.w  #0x0c00,BPLCON3(a6)     | These three make a later chipset behave as the first.
        move.w  #0x0011,BPLCON4(a6)
        move.w  #0,FMODE(a6)
        lea     SPR0CTL(a6),a0          | Disarm the sprites.
        moveq   #7,d0
1:      move.w  #0,(a0)
        addq.l  #8,a0
        dbra    d0,1b
        move.l  #0x09f00000,BLTCON0(a6) | Every blit copies a block from A to D.
        move.l  #0xffffffff,BLTAFWM(a6)
        move.l  #LINE_BYTES-2,BLTAMOD(a6)
        lea     blank(pc),a0
        move.l  a0,COP1LC(a6)
        move.w  d0,COPJMP1(a6)
        move.w  #0x87c0,DMACON(a6)      | Bitplanes, copper, and the blitter with priority.
        bsr     end_of_display

| A frame's copper list is built during the frame before. Its blits start when that has been shown.
frame:  bsr     next_goal
        btst    #IS_CUT-8,TINT(a5)
        beq.s   1f
        lea     blank(pc),a0
        bsr     show_list
        bsr     animate
        bsr     refill
        bsr     build_list
        bsr     show_list
        bra.s   2f
1:      bsr     build_list
        bsr     show_list
        bsr     animate
        bsr     scroll
        bsr     refresh
2:      bsr     cycle_colours
        addq.w  #1,FRAMES_DUE(a5)
        bclr    #IS_HELD-8,TINT(a5)
        beq.s   frame
        bsr     hold
        bra.s   frame

blank:  .word   BPLCON0, 0x0200, COLOR00, 0, 0xffff, 0xfffe

| Makes the list at a0 the next frame's, and waits until the present one has been shown.
show_list:
        btst    #VERTB,INTREQR+1(a6)    | Not before the present one has begun.
        beq.s   show_list
        move.l  a0,COP1LC(a6)
end_of_display:
        move.l  VPOSR(a6),d0
        and.l   #0x1ff00,d0
        cmp.l   #END_LINE<<8,d0
        bcs.s   end_of_display
        move.w  #1<<VERTB,INTREQ(a6)
        rts

| ---- Where to go: the path's next frame, or else where the joystick says.

next_goal:
        move.l  PATH(a5),a0
        cmp.l   PATH_END(a5),a0
        beq.s   joystick
        move.l  (a0)+,GOAL_X(a5)        | And GOAL_Y.
        move.w  (a0)+,TINT(a5)
        move.l  a0,PATH(a5)
        rts

joystick:
        bclr    #IS_CUT-8,TINT(a5)
        move.w  JOY1DAT(a6),d3
        and.w   #0x0303,d3
        beq.s   3f
        clr.w   TINT(a5)                | The path may have ended in the dark.
        move.w  d3,d0
        lsr.w   #1,d0
        and.w   #0x0101,d0
        eor.w   d0,d3                   | Bit 0 is now down, 1 right, 8 up and 9 left.
        moveq   #JOYSTICK_SPEED,d2
        btst    #7,CIAA_PRA
        bne.s   1f
        add.w   d2,d2
1:      lea     GOAL_Y(a5),a0
        lea     LEAST_Y(a5),a1
        bsr.s   2f
        lsr.w   #1,d3
        subq.l  #2,a0
        subq.l  #2,a1
2:      moveq   #0,d0                   | One axis: its goal is at a0, and its least at a1.
        move.w  (a0),d0
        moveq   #0,d1
        btst    #0,d3
        beq.s   4f
        add.l   d2,d0
        move.w  MOST_X-LEAST_X(a1),d1
        cmp.l   d1,d0
        bgt.s   5f
4:      btst    #8,d3
        beq.s   6f
        sub.l   d2,d0
        move.w  (a1),d1
        cmp.l   d1,d0
        bge.s   6f
5:      move.w  d1,d0
6:      move.w  d0,(a0)
3:      rts

| ---- Drawing. A column is given as twice its number, and a row as sixteen times its own.

| Blits the map's cell in column d0 and row d1. Changes d2 and a0 to a2.
put:    movem.l 0(a3,d1.w),a0-a2
        move.w  0(a0,d0.w),d2
        move.l  0(a4,d2.w),a0
        adda.w  d0,a1                   | Columns never wrap: they run on into the next planeline.
        moveq   #0x3e,d2
        and.w   d0,d2
        add.w   d2,d2
        move.l  a0,0(a2,d2.w)
        wait_for_blitter
        movem.l a0-a1,BLTAPT(a6)
        move.w  d7,BLTSIZE(a6)
        rts

| Draws d3 + 1 blocks of column d0, from row d1 down. They spoil one word of a neighbour, which is
| saved first, and put back if the next step turns round.
fill_right:
        move.w  d3,d2
        lsl.w   #4,d2
        add.w   d1,d2
        move.l  ROW_BITMAP(a3,d2.w),a1
        adda.w  LAST_WORD(a5),a1
        moveq   #1,d2
        bra.s   1f
fill_left:
        move.l  ROW_BITMAP(a3,d1.w),a1
        moveq   #-1,d2
1:      adda.w  d0,a1
        wait_for_blitter
        add.w   d2,d6
        bne.s   2f
        move.l  SAVED_AT(a5),a0
        move.w  SAVED_WORD(a5),(a0)
2:      move.w  d2,d6
        move.l  a1,SAVED_AT(a5)
        move.w  (a1),SAVED_WORD(a5)
3:      bsr.s   put
        add.w   #16,d1
        dbra    d3,3b
        rts

        .macro  fill_column             | Into d0: the leftmost in the bitmap.
        move.w  d4,d0
        lsr.w   #4,d0
        add.w   d0,d0
        .endm

        .macro  fill_row                | Into d1: the topmost in the ring.
        moveq   #-16,d1
        and.w   d5,d1
        .endm

| Fills the whole bitmap, for a cut.
refill: moveq   #-16,d4
        moveq   #-16,d5
        and.w   GOAL_X(a5),d4
        and.w   GOAL_Y(a5),d5
        moveq   #0,d6
        move.w  d5,d1
        move.w  #RING_ROWS,-(sp)
        tst.w   SCROLLS_DOWN(a5)
        bne.s   1f
        moveq   #16,d1                  | XLimited has no guard row and no fill row.
        subq.w  #2,(sp)
1:      fill_column
        moveq   #COLUMNS-1,d3
2:      bsr     put
        addq.w  #2,d0
        dbra    d3,2b
        add.w   #16,d1
        subq.w  #1,(sp)
        bne.s   1b
        addq.l  #2,sp

| Goes to the goal a pixel at a time.
scroll: tst.w   SCROLLS_DOWN(a5)
        bne.s   xy_limited

| XLimited: each step draws one block of the column that is coming in.
x_limited:
        cmp.w   GOAL_X(a5),d4
        beq.s   2f
        bcs.s   1f
        subq.w  #1,d4
        bsr.s   3f
        bsr     fill_left
        bra.s   x_limited
1:      bsr.s   3f
        add.w   #2*COLUMNS,d0
        bsr     fill_right
        addq.w  #1,d4
        bra.s   x_limited
3:      fill_column
        moveq   #15,d1
        and.w   d4,d1
        addq.w  #1,d1
        lsl.w   #4,d1
        moveq   #0,d3
2:      rts

| XYLimited: when one axis crosses into the next block, the other's half-done fill moves with it.
xy_limited:
        cmp.w   GOAL_Y(a5),d5
        beq.s   2f
        bcs.s   1f
        bsr     step_up
        bra.s   xy_limited
1:      bsr     step_down
        bra.s   xy_limited
2:      cmp.w   GOAL_X(a5),d4
        beq.s   4f
        bcs.s   3f
        bsr.s   step_left
        bra.s   2b
3:      bsr.s   step_right
        bra.s   2b
4:      rts

step_left:
        subq.w  #1,d4
        moveq   #15,d2
        and.w   d4,d2
        cmp.w   #15,d2
        bne.s   2f
        fill_column
        bsr     row_done
        beq.s   1f
        add.w   #16*RING_ROWS,d1
        bsr     put
        fill_row
        add.w   d3,d0
1:      bsr     put
2:      bsr.s   column_part
        bsr     fill_left
        moveq   #15,d2
        and.w   d4,d2
        bne.s   3f
        moveq   #0,d6                   | No fill is under way, so no word is owed.
3:      rts

step_right:
        bsr.s   column_part
        add.w   #2*COLUMNS,d0
        bsr     fill_right
        addq.w  #1,d4
        moveq   #15,d2
        and.w   d4,d2
        bne.s   1f
        moveq   #0,d6
        bsr.s   row_done
        bsr     put
        tst.w   d3
        beq.s   1f
        sub.w   #2*COLUMNS,d0
        add.w   d3,d0
        add.w   #16*RING_ROWS,d1
        bra     put
1:      rts

| The blocks of the fill column that belong to x, for fill_left: two for step 0, and then one each.
column_part:
        fill_column
        fill_row
        add.w   #16,d1
        moveq   #1,d3
        moveq   #15,d2
        and.w   d4,d2
        beq.s   1f
        addq.w  #1,d2
        lsl.w   #4,d2
        add.w   d2,d1
        moveq   #0,d3
1:      rts

| Gives the fill row in d1, and in d3 and the flags the columns of it that are drawn already.
row_done:
        fill_row
        moveq   #15,d2
        and.w   d5,d2
        moveq   #0,d3
        move.b  columns_done(pc,d2.w),d3
        rts

columns_done:                           | The first six steps draw two blocks each.
        .byte   0, 4, 8, 12, 16, 20, 24, 26, 28, 30, 32, 34, 36, 38, 40, 42

step_up:
        subq.w  #1,d5
        bsr.s   is_crossing
        beq.s   1f
        fill_column
        fill_row
        add.w   #2*COLUMNS,d0
        add.w   #16,d1
        bsr     put
        bsr.s   column_part
        bsr     fill_left
1:      bsr.s   row_done
        bra.s   row_part

step_down:
        bsr.s   row_done
        add.w   #16*RING_ROWS,d1
        bsr.s   row_part
        bsr.s   is_crossing
        beq.s   1f
        fill_column
        fill_row
        add.w   #16,d1
        bsr     put
        bsr     column_part
        add.w   #2*COLUMNS,d0
        bsr     fill_right
1:      addq.w  #1,d5
        rts

| Not zero if this is a row's last step, and the fill column is half done.
is_crossing:
        moveq   #15,d2
        and.w   d5,d2
        cmp.w   #15,d2
        seq     d2
        and.w   d4,d2
        and.w   #15,d2
        rts

| Draws this step's blocks of row d1, of which d3 says how much is done.
row_part:
        fill_column
        add.w   d3,d0
        cmp.w   #24,d3
        bcc     put
        bsr     put
        addq.w  #2,d0
        bra     put

| ---- Animation: the shown table says which block each map entry stands for now.

animate:
        move.l  ANIMATIONS(a5),a2
        move.w  ANIMATION_COUNT(a5),d3
        bra.s   4f
1:      subq.w  #1,ANIMATION_WAIT(a2)
        bne.s   3f
        st      IS_STALE(a5)
        move.l  ANIMATION_NEXT(a2),d0   | The next state: its frames, and where its blocks are.
        move.w  0(a5,d0.l),ANIMATION_WAIT(a2)
        move.l  2(a5,d0.l),a0
        adda.l  a5,a0
        addq.l  #6,d0
        cmp.l   ANIMATION_END(a2),d0
        bne.s   5f
        move.l  ANIMATION_FIRST(a2),d0
5:      move.l  d0,ANIMATION_NEXT(a2)
        move.l  ANIMATION_ENTRIES(a2),a1
        adda.l  a5,a1
        move.w  ANIMATION_LENGTH(a2),d1
        subq.w  #1,d1
2:      move.w  (a1)+,d2
        move.l  (a0)+,d0
        add.l   a5,d0
        move.l  d0,0(a4,d2.w)
        dbra    d1,2b
3:      lea     ANIMATION_BYTES(a2),a2
4:      dbra    d3,1b
        rts

| Blits the visible cells whose block has changed since they were drawn. Those are whole, so the
| saved word is never disturbed. The others catch up when they come into view.
refresh:
        tst.w   ANIMATION_COUNT(a5)
        beq.s   5f
        move.w  d4,d0
        lea     SEEN_X(a5),a0
        bsr.s   note_cells
        move.w  d5,d0
        bsr.s   note_cells
        tst.b   IS_STALE(a5)
        beq.s   5f
        sf      IS_STALE(a5)
        fill_row
1:      add.w   #16,d1
        fill_column
        moveq   #19,d3
        moveq   #15,d2
        and.w   d4,d2
        beq.s   2f
        addq.w  #1,d3
2:      movem.l 0(a3,d1.w),a0-a2
3:      addq.w  #2,d0
        move.w  0(a0,d0.w),d2
        move.l  0(a4,d2.w),a1
        moveq   #0x3e,d2
        and.w   d0,d2
        add.w   d2,d2
        cmp.l   0(a2,d2.w),a1
        dbne    d3,3b
        beq.s   4f
        bsr     put
        dbra    d3,2b
4:      move.w  d1,d2
        sub.w   d5,d2
        cmp.w   #256,d2
        bcs.s   1b
5:      rts

| Marks the picture stale if, at position d0, other cells are in view than (a0)+ remembers.
note_cells:
        moveq   #15,d1
        add.w   d0,d1
        lsr.w   #4,d0
        lsr.w   #4,d1
        add.w   d1,d0
        cmp.w   (a0),d0
        beq.s   1f
        st      IS_STALE(a5)
1:      move.w  d0,(a0)+
        rts

| ---- Colours. The order table says which of a tint's colours each register shows.

cycle_colours:
        move.l  CYCLES(a5),a2
        move.w  CYCLE_COUNT(a5),d3
        bra.s   5f
1:      move.l  CYCLE_DUE(a2),d2
        add.l   CYCLE_RATE(a2),d2
2:      cmp.l   #CYCLE_STEP,d2
        bcs.s   4f
        sub.l   #CYCLE_STEP,d2
        move.l  COLOUR_ORDER(a5),a0     | Each colour moves a place towards the head, and that
        move.l  a0,a1                   | one's goes round to the tail.
        adda.w  CYCLE_HEAD(a2),a0
        adda.w  CYCLE_TAIL(a2),a1
        moveq   #2,d1
        cmp.l   a0,a1
        bhi.s   6f
        moveq   #-2,d1
6:      move.w  (a0),d0
3:      move.w  0(a0,d1.w),(a0)
        adda.w  d1,a0
        cmp.l   a0,a1
        bne.s   3b
        move.w  d0,(a0)
        bra.s   2b
4:      move.l  d2,CYCLE_DUE(a2)
        lea     CYCLE_BYTES(a2),a2
5:      dbra    d3,1b
        rts

| ---- The copper list that shows the goal. It is returned in a0.

build_list:
        movem.l d4-d7/a3-a4,-(sp)
        move.l  BACK_LIST(a5),a0
        move.l  FRONT_LIST(a5),BACK_LIST(a5)
        move.l  a0,FRONT_LIST(a5)
        move.w  #BPLCON0,(a0)+
        move.w  DEPTH(a5),d0
        ror.w   #4,d0
        or.w    #0x0200,d0
        move.w  d0,(a0)+
        move.w  GOAL_X(a5),d0
        neg.w   d0
        and.w   #15,d0
        mulu    #0x11,d0
        move.w  #BPLCON1,(a0)+
        move.w  d0,(a0)+

        moveq   #15,d4                  | d4: the bytes that the pointers have run on by.
        add.w   GOAL_X(a5),d4
        lsr.w   #4,d4
        add.w   d4,d4
        moveq   #16,d5
        add.w   GOAL_Y(a5),d5
        moveq   #-16,d1
        and.w   d5,d1
        moveq   #15,d0
        and.w   d5,d0
        mulu    ROW_BYTES(a5),d0
        add.l   ROW_BITMAP(a3,d1.w),d0
        bsr     point_planes

        move.w  TINT(a5),d0             | a4: this tint's colours, and after them its sky's.
        and.w   #0x3fff,d0
        move.w  COLOUR_COUNT(a5),d1
        move.w  d1,d2
        add.w   SKY_COUNT(a5),d2
        add.w   d2,d2
        mulu    d2,d0
        move.l  TINTS(a5),a4
        adda.l  d0,a4
        move.l  COLOUR_ORDER(a5),a1
        move.w  #COLOR00,d2
        subq.w  #1,d1
1:      move.w  d2,(a0)+
        move.w  (a1)+,d0
        move.w  0(a4,d0.w),(a0)+
        addq.w  #2,d2
        dbra    d1,1b
        adda.w  COLOUR_COUNT(a5),a4
        adda.w  COLOUR_COUNT(a5),a4

        divu    #16*RING_ROWS,d5        | d5: the first line after the ring's end.
        swap    d5
        neg.w   d5
        add.w   #FIRST_LINE+16*RING_ROWS,d5
        moveq   #0,d6                   | d6: whether line 255 has been waited out.
        move.l  SKY_LINES(a5),a3
        move.w  SKY_COUNT(a5),d7
        bra.s   4f
2:      cmp.w   (a3),d5
        bhi.s   3f
        bsr.s   split
3:      move.w  (a3)+,d0
        moveq   #0x07,d1
        bsr.s   wait_for_line
        move.w  #COLOR00,(a0)+
        move.w  (a4)+,(a0)+
4:      dbra    d7,2b
        bsr.s   split
        move.l  #0xfffffffe,(a0)
        move.l  FRONT_LIST(a5),a0
        movem.l (sp)+,d4-d7/a3-a4
        rts

| The video split, once. It waits for the end of the line before, where no fetch is under way.
split:  cmp.w   #END_LINE,d5
        bcc.s   2f
        move.w  d5,d0
        subq.w  #1,d0
        move.w  #0xd9,d1
        bsr.s   wait_for_line
        cmp.w   #256,d5
        bne.s   1f
        st      d6                      | These moves run on into line 256 by themselves.
1:      move.w  #0x7fff,d5
        move.l  BITMAP(a5),d0
        bsr.s   point_planes
        move.l  #NO_OP<<16,(a0)+        | Even those of a single plane.
2:      rts

| Waits for line d0 and position d1. The copper compares only a line's low byte.
wait_for_line:
        cmp.w   #256,d0
        bcs.s   1f
        bset    #0,d6
        bne.s   1f
        move.l  #0xffdffffe,(a0)+
1:      move.b  d0,(a0)+
        move.b  d1,(a0)+
        move.w  #0xfffe,(a0)+
        rts

| Points the planes at the pixel row at d0.
point_planes:
        add.l   d4,d0
        move.w  #BPL1PT,d2
        move.w  DEPTH(a5),d1
        add.w   d1,d1
        subq.w  #1,d1
1:      move.w  d2,(a0)+
        swap    d0
        move.w  d0,(a0)+
        addq.w  #2,d2
        btst    #0,d1
        bne.s   2f
        add.l   #LINE_BYTES,d0
2:      dbra    d1,1b
        rts

| ---- For tests, whose paths mark frames: stay on this one, send how many frames were late since
| the last mark to the serial port, and go on at any answer.

hold:   move.l  FRONT_LIST(a5),a0
        bsr     show_list
        bsr.s   frames_shown
        sub.w   FRAMES_DUE(a5),d0
        subq.w  #1,d0
        and.w   #0xff,d0
        cmp.w   #31,d0
        bls.s   2f
        moveq   #31,d0
2:      or.w    #0x180,d0               | The stop bit, and a code that no system's message has.
        move.w  #368,SERPER(a6)         | 9600 baud
        move.w  d0,SERDAT(a6)
1:      btst    #RBF-8,INTREQR(a6)
        beq.s   1b
        tst.w   SERDATR(a6)
        move.w  #(1<<RBF)+(1<<VERTB),INTREQ(a6)
        bsr     show_list
        bsr.s   frames_shown
        move.w  d0,FRAMES_DUE(a5)
        rts

frames_shown:                           | Modulo 256.
        moveq   #0,d0
        move.b  CIAA_TOD,d0
        rts

        .balign 4
        .space  32                      | The variables.
game:
