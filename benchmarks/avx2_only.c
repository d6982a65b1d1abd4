/* Hides AVX-512, VNNI and AMX from a program, since ONNX Runtime has no setting for that. For x86-64 Linux.
 *
 *     cc -shared -fPIC -o avx2_only.so benchmarks/avx2_only.c
 *     LD_PRELOAD=./avx2_only.so python -m benchmarks.mix DATA --pace-only
 *
 * The kernel makes the CPUID instruction trap, and the handler answers it with those features cleared.
 */
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { CPUID_OPCODE = 0xA20F, FEATURE_LEAF = 7 };

static long allow_cpuid(int allowed) { return syscall(SYS_arch_prctl, ARCH_SET_CPUID, allowed); }

static void answer_cpuid(int number, siginfo_t *cause, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (*(unsigned short *)registers[REG_RIP] != CPUID_OPCODE) {
        signal(number, SIG_DFL);
        return;
    }
    unsigned leaf = registers[REG_RAX], subleaf = registers[REG_RCX], a, b, c, d;
    allow_cpuid(1);
    __cpuid_count(leaf, subleaf, a, b, c, d);
    allow_cpuid(0);
    if (leaf == FEATURE_LEAF && subleaf == 0) {
        b &= ~0xDC230000u;
        c &= ~0x00005842u;
        d &= ~0x03C0010Cu;
    } else if (leaf == FEATURE_LEAF) {
        a = b = c = d = 0;
    }
    registers[REG_RAX] = a, registers[REG_RBX] = b, registers[REG_RCX] = c, registers[REG_RDX] = d;
    registers[REG_RIP] += 2;
}

__attribute__((constructor)) static void trap_cpuid(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = answer_cpuid, .sa_flags = SA_SIGINFO}, NULL);
    if (allow_cpuid(0)) {
        perror("This processor cannot trap CPUID");
        exit(1);
    }
}
