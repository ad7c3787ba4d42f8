package watchdog

import (
	"log"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"terraform-provider-kustomization/internal/limits"
)

const tick = 10 * time.Millisecond

// memoryLimit is limits.Memory, or GOMEMLIMIT if that is more.
var memoryLimit = sync.OnceValue(func() limits.Limit {
	limit, given := limits.Memory, debug.SetMemoryLimit(-1)
	if given != math.MaxInt64 {
		limit.Max = max(limit.Max, int(given))
	}
	// The collector aims below the limit, so that garbage does not pass it.
	debug.SetMemoryLimit(min(given, int64(limit.Max-limit.Max/8)))
	return limit
})

// watchMemory stops work once the process holds more than the limit.
//
// Work that cannot be stopped, and grows by a quarter more, would take the
// machine down. Then runaway is closed, so that its error gets to Terraform, and
// the process ends.
func watchMemory(done <-chan struct{}, stop func(error)) (runaway <-chan struct{}) {
	limit, ranAway := memoryLimit(), make(chan struct{})
	if memoryInUse() > limit.Max {
		runtime.GC() // It may be what a stopped read has left.
	}
	go func() {
		if !awaitUse(done, limit.Max) {
			return
		}
		err := limit.Exceeded("The read", "Look for replacements, patches or templates that multiply their input. If it needs that much, set GOMEMLIMIT to more, such as 4GiB.")
		stop(err)
		if !awaitUse(done, limit.Max+limit.Max/4) {
			return
		}
		close(ranAway)
		// In short naps, since the collector may hold up the whole process for longer.
		for range 30 {
			time.Sleep(tick)
		}
		select {
		case <-done:
		default:
			log.Print("[ERROR] ", err)
			os.Exit(1)
		}
	}()
	return ranAway
}

// awaitUse reports whether more than size is in use before done is closed.
func awaitUse(done <-chan struct{}, size int) bool {
	for {
		select {
		case <-done:
			return false
		case <-time.After(tick):
			if memoryInUse() > size {
				return true
			}
		}
	}
}

func memoryInUse() int {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
