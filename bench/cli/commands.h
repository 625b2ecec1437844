/* The subcommands. Each gets the arguments after its name, and returns the exit code. */
#ifndef BENCH_CLI_COMMANDS_H
#define BENCH_CLI_COMMANDS_H

int solve_command(int count, char **arguments);
int run_command(int count, char **arguments);
int check_command(int count, char **arguments);
int hunt_command(int count, char **arguments);
int export_command(int count, char **arguments);
int generate_command(int count, char **arguments);
int init_command(int count, char **arguments);
int list_command(int count, char **arguments);
int submit_command(int count, char **arguments);
int merge_command(int count, char **arguments);
int bundle_command(int count, char **arguments);
int report_command(int count, char **arguments);
int compare_command(int count, char **arguments);
int rows_command(int count, char **arguments);
int serve_command(int count, char **arguments);
int worker_command(int count, char **arguments);

#endif
