;; Finds a needle in a haystack, 16 positions at a time. A byte matches when (byte & mask) == value.
;; scripts/build-search-kernel.ts compiles this, and byte-search.ts fills its memory:
;; the needle's values at 0, its masks at 8192, and the haystack at 16384.
(module
  (import "search" "memory" (memory 1))

  (func $matchesAt (param $at i32) (param $left i32) (result i32)
    (loop $bytes
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (if (i32.ne (i32.load8_u (local.get $left))
                  (i32.and (i32.load8_u offset=8192 (local.get $left))
                           (i32.load8_u offset=16384 (i32.add (local.get $at) (local.get $left)))))
        (then (return (i32.const 0))))
      (br_if $bytes (local.get $left)))
    (i32.const 1))

  ;; Gives the first position from $at to $last at which the whole needle matches, or -1. It compares the needle's
  ;; first, middle and final bytes at 16 positions at once, and the other bytes only where those three match.
  (func (export "find") (param $at i32) (param $last i32) (param $length i32) (result i32)
    (local $candidates i32) (local $position i32) (local $middle i32) (local $final i32)
    (local $firstValue v128) (local $middleValue v128) (local $finalValue v128)
    (local $firstMask v128) (local $middleMask v128) (local $finalMask v128)
    (local.set $middle (i32.shr_u (local.get $length) (i32.const 1)))
    (local.set $final (i32.sub (local.get $length) (i32.const 1)))
    (local.set $firstValue (v128.load8_splat (i32.const 0)))
    (local.set $middleValue (v128.load8_splat (local.get $middle)))
    (local.set $finalValue (v128.load8_splat (local.get $final)))
    (local.set $firstMask (v128.load8_splat offset=8192 (i32.const 0)))
    (local.set $middleMask (v128.load8_splat offset=8192 (local.get $middle)))
    (local.set $finalMask (v128.load8_splat offset=8192 (local.get $final)))
    (block $done
      (loop $vectors
        (br_if $done (i32.gt_s (local.get $at) (local.get $last)))
        (local.set $candidates (i8x16.bitmask
          (v128.and
            (i8x16.eq (local.get $firstValue)
              (v128.and (local.get $firstMask) (v128.load offset=16384 (local.get $at))))
            (v128.and
              (i8x16.eq (local.get $middleValue)
                (v128.and (local.get $middleMask) (v128.load offset=16384 (i32.add (local.get $at) (local.get $middle)))))
              (i8x16.eq (local.get $finalValue)
                (v128.and (local.get $finalMask) (v128.load offset=16384 (i32.add (local.get $at) (local.get $final)))))))))
        (loop $lanes
          (if (local.get $candidates) (then
            (local.set $position (i32.add (local.get $at) (i32.ctz (local.get $candidates))))
            (br_if $done (i32.gt_s (local.get $position) (local.get $last)))
            (if (call $matchesAt (local.get $position) (local.get $length)) (then (return (local.get $position))))
            (local.set $candidates (i32.and (local.get $candidates) (i32.sub (local.get $candidates) (i32.const 1))))
            (br $lanes))))
        (local.set $at (i32.add (local.get $at) (i32.const 16)))
        (br $vectors)))
    (i32.const -1)))
