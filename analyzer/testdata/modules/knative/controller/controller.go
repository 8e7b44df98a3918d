package controller

import "time"

func NewPermanentError(err error) error { return err }

func NewRequeueAfter(time.Duration) error { return nil }
