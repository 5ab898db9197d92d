#include "poly.h"

/*
 * With zeta[n] = 17^BitRev7(n), the row of node n holds the multipliers for zeta[n / 2], zeta[n],
 * zeta[2n], zeta[2n + 1] and zeta[4n] to zeta[4n + 3]: its parent and three layers of the NTT.
 * The rows are those of node 1 and of nodes 16 to 31. The assembly relies on the alignment.
 */
_Alignas(64) const uint32_t cpq_mlkem_twiddles[17][8] = {
    {0x0013afb7, 0x84f5c5b6, 0xc666e465, 0xfcec8b58, 0xcb2b72d0, 0x30726d5a, 0x91e11612,
     0x41360f89},
    {0x51aaf2da, 0x16c32c10, 0x16395e0c, 0x19743224, 0x014eab2e, 0xd4522111, 0x2cd52aae,
     0xcbb540d4},
    {0x51aaf2da, 0xbc2c9a1c, 0xfa27d58d, 0x87094e0e, 0x7de29fcc, 0x379942fb, 0xaff27732,
     0x54970813},
    {0x93922fd5, 0x66f8144d, 0x5c0c9c91, 0xb12d72a8, 0x6c5a2074, 0xccb52d24, 0xfc4f0d9c,
     0x11eaedee},
    {0x93922fd5, 0x71811d74, 0xaf19ea50, 0x9e078944, 0x3a22e99f, 0xa5cbdca0, 0xe7da790a,
     0xea8b7f1e},
    {0x0ed77945, 0xea3cc040, 0x31fc27ae, 0x9807ff63, 0x82f5ed15, 0x7ef63bd4, 0xd6795921,
     0x8992f4b2},
    {0x0ed77945, 0x044e701f, 0xc13fe764, 0x3099ccc9, 0x8e08c440, 0x4935720b, 0x7059d1b5,
     0xcea1560d},
    {0x3d4a0dff, 0xac4184ce, 0xdc518393, 0x0289a6a4, 0x483585bb, 0xb17c3186, 0xbb67bcf1,
     0xb7a31ad7},
    {0x3d4a0dff, 0x6681f601, 0x658209b0, 0x934370f7, 0x385e2025, 0xb3b7194d, 0x149bf401,
     0x314afa3c},
    {0xd63e49fa, 0x6da8cba2, 0xb254be68, 0x6e59f914, 0x79cf3ed4, 0xb0b7545c, 0x9ca52e5f,
     0xf79e2ee9},
    {0xd63e49fa, 0xa1074e35, 0x3e0eeb29, 0x22c23fd4, 0x1cd665a9, 0xc4049d2f, 0xa0b88f57,
     0x7e801d88},
    {0xfab1a391, 0x2924384a, 0x6e95083a, 0xdc8c92ba, 0x51bea291, 0x1887f58b, 0xd53e5daa,
     0x3a369957},
    {0xfab1a391, 0xdda02ec1, 0x75f6ed01, 0xb8b6b6de, 0xa169bcca, 0x2b2410eb, 0xbda2a4b8,
     0xc77a806c},
    {0x2bc18ea6, 0xb805896c, 0xcb8de165, 0xc93f49e7, 0xd7a0a4e0, 0x53f98a58, 0x1efd9db9,
     0x4ee63d0f},
    {0x2bc18ea6, 0xdd651f9b, 0x71e38c09, 0x31d4c83f, 0x57e58be2, 0xa555be54, 0xd565bd19,
     0x442224c2},
    {0x864470e4, 0x97ccf03c, 0xbe402274, 0xef28ae1a, 0x846bf7b2, 0x5d33e851, 0x901c4c98,
     0x4f214c35},
    {0x864470e4, 0x3f228731, 0x5e5b3410, 0x45fa9df4, 0xa24249ac, 0xe1b38fba, 0x440e750b,
     0xa5a47d31},
};

/*
 * Pair i of an NTT is a residue modulo X^2 - gamma, with gamma = 17^(2 BitRev7(i) + 1). These are
 * the centred residues of gamma / F, since they multiply values that carry a factor F.
 */
_Alignas(4) const int16_t cpq_mlkem_gammas[MLKEM_N / 2] = {
    302,   -302,  -495,  495,   174,   -174,  1236,  -1236, -1076, 1076,  507,   -507,  306,
    -306,  -237,  237,   1140,  -1140, 292,   -292,  -1636, 1636,  1006,  -1006, -865,  865,
    -864,  864,   -1270, 1270,  1310,  -1310, -491,  491,   -44,   44,    1569,  -1569, -334,
    334,   1088,  -1088, 267,   -267,  693,   -693,  -243,  243,   1211,  -1211, -122,  122,
    -1551, 1551,  1495,  -1495, 293,   -293,  589,   -589,  257,   -257,  1596,  -1596, 724,
    -724,  92,    -92,   351,   -351,  1001,  -1001, -1367, 1367,  47,    -47,   -1449, 1449,
    1416,  -1416, -111,  111,   1163,  -1163, -86,   86,    1111,  -1111, -310,  310,   -21,
    21,    -840,  840,   -916,  916,   1248,  -1248, 600,   -600,  697,   -697,  15,    -15,
    1506,  -1506, 596,   -596,  537,   -537,  -318,  318,   434,   -434,  1361,  -1361, 1176,
    -1176, -715,  715,   1452,  -1452, 442,   -442,  1035,  -1035, -1487, 1487,
};
