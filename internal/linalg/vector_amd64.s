//go:build !purego

#include "textflag.h"

// Each kernel handles 32 values a turn, in Y0 to Y3. DI and SI walk its two
// vectors, and CX counts the values that are left.

#define LOAD(from) \
	VMOVUPS (from), Y0   \
	VMOVUPS 32(from), Y1 \
	VMOVUPS 64(from), Y2 \
	VMOVUPS 96(from), Y3

#define STORE(to) \
	VMOVUPS Y0, (to)   \
	VMOVUPS Y1, 32(to) \
	VMOVUPS Y2, 64(to) \
	VMOVUPS Y3, 96(to)

#define ZERO \
	VXORPS Y0, Y0, Y0 \
	VXORPS Y1, Y1, Y1 \
	VXORPS Y2, Y2, Y2 \
	VXORPS Y3, Y3, Y3

// APPLY runs op on the 32 values at from, with a second operand for each register.
#define APPLY(op, from, with0, with1, with2, with3) \
	op (from), with0, Y0   \
	op 32(from), with1, Y1 \
	op 64(from), with2, Y2 \
	op 96(from), with3, Y3

#define REPEAT(label) \
	ADDQ $128, DI \
	ADDQ $128, SI \
	SUBQ $32, CX  \
	JNZ  label

#define DST_AND_X \
	MOVQ dst_base+0(FP), DI \
	MOVQ dst_len+8(FP), CX  \
	MOVQ x_base+24(FP), SI

// func addScaledAVX2(dst, x []float32, factor float32)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	DST_AND_X
	VBROADCASTSS factor+48(FP), Y4
loop:
	LOAD(DI)
	APPLY(VFMADD231PS, SI, Y4, Y4, Y4, Y4)
	STORE(DI)
	REPEAT(loop)
	VZEROUPPER
	RET

// func multiplyAVX2(dst, x []float32)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-48
	DST_AND_X
loop:
	LOAD(DI)
	APPLY(VMULPS, SI, Y0, Y1, Y2, Y3)
	STORE(DI)
	REPEAT(loop)
	VZEROUPPER
	RET

// func raiseAVX2(dst, x []float32)
TEXT ·raiseAVX2(SB), NOSPLIT, $0-48
	DST_AND_X
loop:
	LOAD(DI)
	APPLY(VMAXPS, SI, Y0, Y1, Y2, Y3)
	STORE(DI)
	REPEAT(loop)
	VZEROUPPER
	RET

// func absAVX2(dst, x []float32)
TEXT ·absAVX2(SB), NOSPLIT, $0-48
	DST_AND_X
	VPCMPEQD Y4, Y4, Y4
	VPSRLD   $1, Y4, Y4 // every bit but the sign
loop:
	APPLY(VANDPS, SI, Y4, Y4, Y4, Y4)
	STORE(DI)
	REPEAT(loop)
	VZEROUPPER
	RET

// func dotAVX2(x, y []float32) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ x_base+0(FP), DI
	MOVQ x_len+8(FP), CX
	MOVQ y_base+24(FP), SI
	ZERO
loop:
	VMOVUPS (DI), Y4
	VMOVUPS 32(DI), Y5
	VMOVUPS 64(DI), Y6
	VMOVUPS 96(DI), Y7
	APPLY(VFMADD231PS, SI, Y4, Y5, Y6, Y7)
	REPEAT(loop)
	VADDPS       Y1, Y0, Y0
	VADDPS       Y3, Y2, Y2
	VADDPS       Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

// GATHER_SIGNS shifts BX up by a byte, and puts the signs of a register in it.
#define GATHER_SIGNS(from) \
	VMOVMSKPS from, DX \
	SHLL      $8, BX   \
	ORL       DX, BX

// func skipBelowAVX2(x []float32, least float32) int
TEXT ·skipBelowAVX2(SB), NOSPLIT, $0-40
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSS least+24(FP), Y4
	XORQ         AX, AX
loop:
	VCMPPS $2, (SI)(AX*4), Y4, Y0 // least <= x
	VCMPPS $2, 32(SI)(AX*4), Y4, Y1
	VCMPPS $2, 64(SI)(AX*4), Y4, Y2
	VCMPPS $2, 96(SI)(AX*4), Y4, Y3
	VORPS  Y0, Y1, Y5
	VORPS  Y2, Y3, Y6
	VORPS  Y5, Y6, Y5
	VTESTPS Y5, Y5
	JNZ    found
	ADDQ   $32, AX
	CMPQ   AX, CX
	JB     loop
	JMP    done
found:
	VMOVMSKPS Y3, BX
	GATHER_SIGNS(Y2)
	GATHER_SIGNS(Y1)
	GATHER_SIGNS(Y0)
	BSFL BX, BX
	ADDQ BX, AX
done:
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET

// func combineAVX2(dst *Block, rows []int32, weights []float32, table []float32)
TEXT ·combineAVX2(SB), NOSPLIT, $0-80
	MOVQ dst+0(FP), DI
	MOVQ rows_base+8(FP), R8
	MOVQ rows_len+16(FP), CX
	MOVQ weights_base+32(FP), R9
	MOVQ table_base+56(FP), R10
	ZERO
	XORQ AX, AX
	JMP  test
loop:
	MOVL         (R8)(AX*4), SI
	SHLQ         $7, SI
	ADDQ         R10, SI
	VBROADCASTSS (R9)(AX*4), Y4
	APPLY(VFMADD231PS, SI, Y4, Y4, Y4, Y4)
	INCQ AX
test:
	CMPQ AX, CX
	JB   loop
	STORE(DI)
	VZEROUPPER
	RET

// PRODUCTS leaves eight partial sums of the block at SI times Y0 to Y3, and moves on.
#define PRODUCTS(to) \
	VMULPS      (SI), Y0, to   \
	VFMADD231PS 32(SI), Y1, to \
	VFMADD231PS 64(SI), Y2, to \
	VFMADD231PS 96(SI), Y3, to \
	ADDQ        $128, SI

// func addDotsAVX2(dst []float32, blocks []Block, x *Block)
TEXT ·addDotsAVX2(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ blocks_base+24(FP), SI
	MOVQ x+48(FP), AX
	LOAD(AX)
loop:
	PRODUCTS(Y4)
	PRODUCTS(Y5)
	PRODUCTS(Y6)
	PRODUCTS(Y7)
	VHADDPS      Y5, Y4, Y4
	VHADDPS      Y7, Y6, Y6
	VHADDPS      Y6, Y4, Y4
	VEXTRACTF128 $1, Y4, X5
	VADDPS       X5, X4, X4
	VADDPS       (DI), X4, X4
	VMOVUPS      X4, (DI)
	ADDQ         $16, DI
	SUBQ         $4, CX
	JNZ          loop
	VZEROUPPER
	RET
