enable: [unwatchedwait, droppederror]
