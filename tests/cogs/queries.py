"""Counting the SQL statements that the bot runs."""


async def record_queries(world):
    """A list that receives every statement from now on."""
    queries, database = [], world.bot.services.database
    for connection in (database.writer, database.reader):
        await connection.set_trace_callback(queries.append)
    for connection in (database._loop_connection, database._batch_connection):
        connection.set_trace_callback(queries.append)
    return queries
