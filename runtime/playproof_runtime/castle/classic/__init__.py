"""The rules and the solver of economies with three queues, until the planner and the optimiser read effects."""
